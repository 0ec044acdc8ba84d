-- Array reads and writes.
local count
for _ = 1, 12 do
  local is_prime = {}
  for i = 1, 1000000 do is_prime[i] = true end
  count = 0
  for i = 2, #is_prime do
    if is_prime[i] then
      count = count + 1
      for k = i * i, 1000000, i do is_prime[k] = false end
    end
  end
end
print(count)
