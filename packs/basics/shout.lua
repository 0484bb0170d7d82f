local words = require("words")

generateTestCase = words.generator(
  { "a", "c", "bbb", "cbacbacbacba", "b" },
  function() return words.random("abc", 1, 12) end,
  function(s) return s .. "!" end
)
