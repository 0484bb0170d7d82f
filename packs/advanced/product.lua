local words = require("words")

generateTestCase = words.generator(
  {
    "a", "b", "ab", "ba", "aaabb", "abab", ("a"):rep(12) .. ("b"):rep(12),
    ("b"):rep(12) .. ("a"):rep(12), ("ab"):rep(12),
  },
  function()
    if math.random(4) > 1 then return words.random("ab", 4, 24) end
    return words.random("a", 1, 12) .. words.random("b", 1, 12)
  end,
  function(s)
    local total = 0
    for at in s:gmatch("()b") do
      total = total + words.count(s:sub(1, at), "a")
    end
    return ("x"):rep(total)
  end
)
