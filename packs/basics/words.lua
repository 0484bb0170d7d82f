-- Helpers that the levels of this pack share.
local words = {}

-- A random string of `shortest` to `longest` of the given letters.
-- A letter that is given twice is drawn twice as often.
function words.random(letters, shortest, longest)
  local out = {}
  for i = 1, math.random(shortest, longest) do
    local at = math.random(#letters)
    out[i] = letters:sub(at, at)
  end
  return table.concat(out)
end

-- How often `letter` occurs in `s`.
function words.count(s, letter)
  return select(2, s:gsub(letter, ""))
end

-- A generator that gives the `edges` first, then what `draw` gives, each with its `answer`.
function words.generator(edges, draw, answer)
  local served = 0
  return function()
    served = served + 1
    local input = edges[served] or draw()
    return input, answer(input)
  end
end

return words
