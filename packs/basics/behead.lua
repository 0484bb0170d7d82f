local words = require("words")

generateTestCase = words.generator(
  { "a", "b", "c", "aa", "abc", "bca", "cbacbacbacba" },
  function() return words.random("abc", 1, 12) end,
  function(s) return s:sub(2) end
)
