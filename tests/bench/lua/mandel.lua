-- Floating-point arithmetic.
local size, sum = 500, 0
for y = 0, size - 1 do
  for x = 0, size - 1 do
    local cr, ci, zr, zi = 2 * x / size - 1.5, 2 * y / size - 1, 0.0, 0.0
    local steps = 0
    while steps < 100 and zr * zr + zi * zi <= 4.0 do
      zr, zi = zr * zr - zi * zi + cr, 2 * zr * zi + ci
      steps = steps + 1
    end
    sum = sum + steps
  end
end
print(sum)
