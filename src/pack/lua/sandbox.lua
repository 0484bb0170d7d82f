-- Cuts the globals down to an allow-list, and replaces those that could escape the budget or vary between runs.
local host_print, is_spent, charge, find_module, seed = ...

local error, getmetatable, load, next, pairs, pcall, rawget, select, setmetatable, tostring, type, xpcall =
  error, getmetatable, load, next, pairs, pcall, rawget, select, setmetatable, tostring, type, xpcall
local concat, pack, sort, unpack = table.concat, table.pack, table.sort, table.unpack
local find, format, gsub, random, randomseed = string.find, string.format, string.gsub, math.random, math.randomseed
local G = _G

local allowed = " _G _VERSION assert coroutine error getmetatable ipairs math rawequal rawget rawlen rawset select string table tonumber type utf8 "
for name in next, G do
  if not find(allowed, " " .. name .. " ", 1, true) then G[name] = nil end
end
string.dump = nil

-- The budget: nothing may catch its error and carry on.

local function unless_spent(...)
  if is_spent() then charge(0) end
  return ...
end

local function caught(ok, ...)
  if ok then return ok, ... end
  return unless_spent(ok, ...)
end

function G.pcall(...) return caught(pcall(...)) end

function G.xpcall(f, handler, ...)
  -- A handler called from the hook would run with hooks off.
  return caught(xpcall(f, function(e) return is_spent() and e or handler(e) end, ...))
end

for _, name in next, { "resume", "close" } do
  local native = coroutine[name]
  coroutine[name] = function(...) return caught(native(...)) end
end
for _, name in next, { "create", "wrap" } do
  local native = coroutine[name]
  -- Each coroutine counts its own way to the next hook, and may end before it gets there.
  coroutine[name] = function(f) charge(1) return native(f) end
end

function G.setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
    error("`__gc` is not available to packs", 2)
  end
  return setmetatable(t, meta)
end

function G.load(chunk, name, _, ...) return unless_spent(load(chunk, name, "t", ...)) end

-- The same cases on every run: no clock, and no memory addresses.

randomseed(seed)
function math.randomseed(...)
  if select("#", ...) == 0 then return randomseed(random(0)) end
  return randomseed(...)
end

function G.collectgarbage() return 0 end
function G.warn() end

local has_address = { table = true, ["function"] = true, thread = true, userdata = true }
local serials, serial_count = setmetatable({}, { __mode = "k" }), 0

local function describe(...)
  local value = ...
  local text = tostring(...)
  if not has_address[type(value)] or not find(text, format("%p", value), 1, true) then return text end
  if not serials[value] then
    serial_count = serial_count + 1
    serials[value] = serial_count
  end
  return format("%s: 0x%08x", type(value), serials[value])
end
G.tostring = describe

function string.format(pattern, ...)
  if type(pattern) == "string" and find(pattern, "%%[-%d]*p") and find(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
    error("`%p` is not available to packs", 2)
  end
  local values = pack(...)
  for i = 1, values.n do
    if has_address[type(values[i])] then values[i] = describe(values[i]) end
  end
  return format(pattern, unpack(values, 1, values.n))
end

-- Lua's own order is fixed for numbers and booleans, so tables with only those keys keep it. Others are sorted.
local rank = { number = 1, boolean = 2, string = 3 }

local function before(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then return (rank[kind] or 4) < (rank[other] or 4) end
  if kind == "boolean" then return b and not a end
  if rank[kind] or a == b then return rank[kind] and a < b end
  error("`pairs` and `next` have no fixed order for keys that are tables or functions; keep those in a list", 0)
end

local function sorted_keys(t)
  local keys, count, native, strings = {}, 0, true, true
  for key in next, t do
    local kind = type(key)
    native, strings = native and (kind == "number" or kind == "boolean"), strings and kind == "string"
    count = count + 1
    keys[count] = key
  end
  if native then return false end
  sort(keys, not strings and before or nil)
  local places = {}
  for place = 1, count do places[keys[place]] = place end
  return { keys = keys, places = places }
end

local orders = setmetatable({}, { __mode = "k" })

local function ordered_next(t, key)
  if type(t) ~= "table" then return next(t) end
  local order = orders[t]
  if key == nil or order == nil then
    order = sorted_keys(t)
    orders[t] = order
  end
  if not order then return next(t, key) end
  local keys, place = order.keys, key == nil and 0 or order.places[key]
  if not place then
    -- The key was cleared, and another traversal has since listed the keys again.
    place = 0
    while keys[place + 1] ~= nil and before(keys[place + 1], key) do place = place + 1 end
  end
  for at = place + 1, #keys do
    local value = rawget(t, keys[at])
    if value ~= nil then return keys[at], value end
  end
  return nil
end
G.next = ordered_next

function G.pairs(...)
  local iterator, state, first = pairs(...)
  return iterator == next and ordered_next or iterator, state, first
end

-- On a long list that splits badly, Lua's sort takes pivots from the clock, which reorders ties.
-- This one always takes the middle, as Lua's does until then.
local function quicksort(list, low, high, less)
  while low < high do
    local middle = (low + high) // 2
    if less(list[high], list[low]) then list[low], list[high] = list[high], list[low] end
    if high - low == 1 then return end
    if less(list[middle], list[low]) then
      list[middle], list[low] = list[low], list[middle]
    elseif less(list[high], list[middle]) then
      list[middle], list[high] = list[high], list[middle]
    end
    if high - low == 2 then return end
    local pivot, up, down = list[middle], low, high - 1
    list[middle], list[down] = list[down], pivot
    repeat
      repeat up = up + 1 until up >= high or not less(list[up], pivot)
      repeat down = down - 1 until down < low or not less(pivot, list[down])
      if up >= high or down < low then error("invalid order function for sorting", 0) end
      if up <= down then list[up], list[down] = list[down], list[up] end
    until down < up
    list[high - 1], list[up] = list[up], list[high - 1]
    quicksort(list, low, up - 1, less)
    low = up + 1
  end
end

function table.sort(list, less)
  if type(list) ~= "table" or #list <= 128 or (less == nil and type(list[1]) ~= "table") then return sort(list, less) end
  quicksort(list, 1, #list, less or function(a, b) return a < b end)
end

-- What the host provides.

function G.print(...)
  local parts = pack(...)
  for i = 1, parts.n do parts[i] = describe(parts[i]) end
  host_print(concat(parts, "\t", 1, parts.n))
end

local loaded = { _G = G, coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 }
G.package = { loaded = loaded, path = "?.lua" }

function G.require(name)
  if type(name) ~= "string" then error("`require` takes the name of a module", 2) end
  if loaded[name] then return loaded[name] end
  if name == "os" or name == "io" or name == "debug" then error(format("`%s` is not available to packs", name), 2) end
  -- Dots stand for folders, so `..` cannot climb; a leading one must not make the path absolute.
  local file = gsub(gsub(name, "%.", "/"), "^/+", "") .. ".lua"
  local module, fault = find_module(file)
  if not module then error(format("cannot require `%s` from the pack's folder: %s: %s", name, file, fault), 2) end
  local value = module(name, file)
  if value ~= nil then loaded[name] = value elseif loaded[name] == nil then loaded[name] = true end
  return loaded[name], file
end
