local words = require("words")

generateTestCase = words.generator(
  { "a", "c", "bbb", "cbacbacbacba" },
  function() return words.random("abc", 1, 12) end,
  function(s) return s:upper() end
)
