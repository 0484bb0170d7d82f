-- Binary numerals, with the highest digit first and no leading zeros.
local binary = {}

function binary.write(n)
  local low = tostring(n % 2)
  return n < 2 and low or binary.write(n // 2) .. low
end

function binary.read(digits)
  return tonumber(digits, 2)
end

-- A numeral for 1 or more, of `shortest` to `longest` digits. Each length is as likely.
function binary.random(shortest, longest)
  local least = 1 << (math.random(shortest, longest) - 1)
  return binary.write(math.random(least, 2 * least - 1))
end

return binary
