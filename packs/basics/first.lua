local words = require("words")

generateTestCase = words.generator(
  { "a", "c", "bbb", "cbacbacbacba", "aa", "bbbbbbbbbbba", "aaaaaaaaaaaa" },
  function() return words.random("abc", 1, 12) end,
  function(s) return (s:gsub("a", "b", 1)) end
)
