local words = require("words")

generateTestCase = words.generator(
  { "a", "c", "bbb", "cbacbacbacba", "aaaaaaaaaaaa" },
  function() return words.random("abc", 1, 12) end,
  function(s) return (s:gsub("a", "b")) end
)
