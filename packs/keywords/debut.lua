local words = require("words")

generateTestCase = words.generator(
  { "a", "c", "bbb", "abc", "babca", "aaaaaaaaaaaaaaab", "cbacbacbacbacbac" },
  function() return words.random("abc", 1, 16) end,
  function(s)
    return (s:gsub("a", "A", 1):gsub("b", "B", 1):gsub("c", "C", 1))
  end
)
