local words = require("words")

generateTestCase = words.generator(
  { "a", "b", "ab", "ba", "acb", "aabb", "abababababab" },
  function() return words.random("aabbc", 1, 12) end,
  function(s) return (s:gsub("ab", "c")) end
)
