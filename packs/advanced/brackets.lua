local words = require("words")

-- A balanced string of `n` pairs.
local function nest(n)
  if n == 0 then return "" end
  local inside = math.random(0, n - 1)
  local form = words.coin() and "(%s)%s" or "[%s]%s"
  return form:format(nest(inside), nest(n - 1 - inside))
end

generateTestCase = words.generator(
  {
    "(", ")", "[", "]", "()", "[]", ")(", "(]", "[)", "([)]", "([])()",
    ("(["):rep(6) .. ("])"):rep(6), ("()"):rep(12), ("["):rep(24),
  },
  function()
    local s = nest(math.random(2, 12))
    if words.coin() then return s end
    if words.coin() then return words.mutate(s, "()[]") end
    -- Exchanging two neighbours keeps the counts right.
    local at = math.random(#s - 1)
    return s:sub(1, at - 1) .. s:sub(at, at + 1):reverse() .. s:sub(at + 2)
  end,
  function(s)
    for _ = 1, #s // 2 do
      s = s:gsub("%(%)", ""):gsub("%[%]", "")
    end
    return s == "" and "yes" or "no"
  end
)
