-- Fields and methods.
local Body = {}
Body.__index = Body
function Body:step(other, dt)
  local dx, dy = self.x - other.x, self.y - other.y
  local distance = math.sqrt(dx * dx + dy * dy) + 1
  self.vx = self.vx - dx * dt / distance
  self.vy = self.vy - dy * dt / distance
  self.x = self.x + self.vx * dt
  self.y = self.y + self.vy * dt
end
local bodies = {}
for i = 1, 5 do bodies[i] = setmetatable({x = i, y = -i, vx = 0, vy = 0}, Body) end
for _ = 1, 100000 do
  for i = 1, 5 do
    for j = 1, 5 do bodies[i]:step(bodies[j], 0.001) end
  end
end
print(bodies[1].x)
