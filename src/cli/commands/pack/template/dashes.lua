-- The edge cases come first, then random ones.
local edges = { ".", "-", ".-", "........--------" }
local served = 0

local function random_input()
  local signs = {}
  for i = 1, math.random(1, 16) do
    signs[i] = math.random(2) == 1 and "." or "-"
  end
  return table.concat(signs)
end

-- The answer to any input that `inputPattern` in pack.json matches. A program is tried on them all.
function expectedOutput(input)
  return input:gsub("%.", "") .. input:gsub("%-", "")
end

-- Called once a case. Returns the input and the expected output.
function generateTestCase()
  served = served + 1
  local input = edges[served] or random_input()
  return input, expectedOutput(input)
end
