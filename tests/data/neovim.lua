-- With a bad launch on line 2 of the buffer: exits with 0 if its diagnostic shows, then clears.
local function await(count)
  return vim.wait(120000, function() return #vim.diagnostic.get(0) == count end, 20)
end

local passed, cause = pcall(function()
  assert(await(1), 'no diagnostic came')
  local diagnostic = vim.diagnostic.get(0)[1]
  assert(diagnostic.lnum == 1 and diagnostic.message:find('2048'), vim.inspect(diagnostic))
  vim.cmd('2s/2048/256/')
  assert(await(0), 'the diagnostic stayed')
end)
io.stderr:write(cause or '')
vim.cmd(passed and 'qall!' or 'cquit!')
