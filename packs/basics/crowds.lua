local words = require("words")

generateTestCase = words.generator(
  { "a", "c", "aa", "aaa", "aaaa", "aba", "aabaaa", "aaaaaaaaaaaa" },
  function() return words.random("aaabc", 1, 12) end,
  function(s) return (s:gsub("aa+", "b")) end
)
