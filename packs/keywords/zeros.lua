local words = require("words")

generateTestCase = words.generator(
  { "1", "01", "10", "00100", ("0"):rep(19) .. "1", "1" .. ("0"):rep(19) },
  function()
    return words.random("0", 0, 5) .. "1" .. words.random("01", 0, 14)
  end,
  function(s) return (s:gsub("^0+", "")) end
)
