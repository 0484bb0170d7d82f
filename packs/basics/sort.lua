local words = require("words")

generateTestCase = words.generator(
  { "a", "c", "bbb", "cbacbacbacba", "ba", "ca", "cb", "aabbcc", "ccccbbbbaaaa" },
  function() return words.random("abc", 1, 12) end,
  function(s)
    return s:gsub("[bc]", "") .. s:gsub("[ac]", "") .. s:gsub("[ab]", "")
  end
)
