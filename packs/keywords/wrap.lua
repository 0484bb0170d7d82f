local words = require("words")

generateTestCase = words.generator(
  { "a", "b", "c", "abc", "cbacbacbacbacbac" },
  function() return words.random("abc", 1, 16) end,
  function(s) return "<" .. s .. ">" end
)
