-- Calls from C back into Lua.
local numbers, random = {}, 1
for i = 1, 200000 do
  random = (random * 1103515245 + 12345) % 2147483648
  numbers[i] = random
end
table.sort(numbers, function(a, b) return a > b end)
print(numbers[1], numbers[#numbers])
