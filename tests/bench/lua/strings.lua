-- Pattern matching and string tables.
local words = {}
for i = 1, 50000 do words[i] = string.format("w%x_%d", i * 7919 % 4099, i % 13) end
local text, size = table.concat(words, " "), 0
for _ = 1, 12 do
  local counts = {}
  for word in text:gmatch("%w+_%d+") do counts[word] = (counts[word] or 0) + 1 end
  size = size + #text:gsub("%d", "<%0>") + #text:upper():reverse()
end
print(size)
