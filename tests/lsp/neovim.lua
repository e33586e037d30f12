-- Edits the library `worked` as a user would, and prints what was seen as JSON.
local seen = {}

local function wait(condition)
  assert(vim.wait(60000, condition, 10), 'nothing came: ' .. vim.inspect(seen))
end

local function find(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text) > 0, text)
end

vim.api.nvim_create_autocmd('LspProgress', {
  pattern = 'end',
  once = true,
  callback = function(event) seen.progress = event.data.params.value.title end,
})

vim.cmd.edit('items/ex-uneven-proposal.yml')
wait(function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)

vim.cmd([[%s#mass $5/12#mass 𝔽 $5/11#]])
wait(function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
seen.underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})

find('5/11')
vim.lsp.buf.code_action({ apply = true, filter = function(fix) return fix.title:find('^Take') end })
wait(function() return #vim.diagnostic.get(0) == 0 end)

vim.cmd([[%s#=4/9#=?#]])
wait(function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
seen.hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label
find('=?')
vim.lsp.buf.code_action({ apply = true })
wait(function() return vim.fn.search('=4/9') > 0 end)

find('lem-acceptance')
vim.lsp.buf.rename('lem-reçu')
wait(function() return vim.fn.search('lem-reçu') > 0 end)
vim.cmd('silent wall')

vim.lsp.buf.definition()
wait(function() return vim.fn.expand('%:t') ~= 'ex-uneven-proposal.yml' end)
seen.definition = vim.fn.expand('%:t')

vim.cmd.edit('notes.tex')
vim.api.nvim_set_current_line('$1+1=3$')
wait(function() return #vim.diagnostic.get(0) > 0 end)
seen.document = vim.diagnostic.get(0)[1].code

io.stdout:write(vim.json.encode(seen))
