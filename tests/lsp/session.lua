-- Works on shop.devs through Neovim's own client, saves the files, and writes what it saw to seen.json.
local patience = 60000
local seen = { filetype = vim.bo.filetype, colours = {} }

local function await(what, condition)
  assert(vim.wait(patience, condition, 10), 'timed out waiting for ' .. what)
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, 'cw') > 0, 'no ' .. pattern)
end

local function ask(method, more)
  local parameters = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, 'utf-16'), more or {})
  local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, parameters, patience))
  return assert(answer.result, vim.inspect(answer))
end

local function each(field, items)
  return vim.tbl_map(function(item) return item[field] end, items)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function session()
  for _, word in ipairs({ 'coupled', 'Shop', '대기', 'return' }) do
    go_to(word)
    seen.colours[word] = vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name')
  end

  vim.cmd([[%s/job\.id/job.idd/]])
  await('an error', function() return #errors() > 0 end)
  local found = errors()[1]
  local text = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
  seen.error = { line = found.lnum, text = text, code = found.code }
  go_to('idd')
  seen.completion = each('label', ask('completion'))
  vim.cmd('normal! lx')
  await('no error', function() return #errors() == 0 end)

  seen.hover = ask('hover').contents.value
  seen.outline = each('name', ask('documentSymbol'))
  vim.lsp.util.apply_workspace_edit(ask('rename', { newName = 'key' }), 'utf-16')
  vim.cmd([[%s/  component /component   /]])
  vim.lsp.util.apply_text_edits(ask('formatting'), vim.api.nvim_get_current_buf(), 'utf-16')

  go_to([[job\.\zskey]])
  await('the server to hear of the other buffer', function() return (pcall(ask, 'hover')) end)
  vim.lsp.buf.definition()
  await('a jump', function() return vim.fn.expand('%:t') == 'parts.devs' end)
  seen.definition = vim.fn.expand('%:t') .. ':' .. vim.fn.getline('.')
  vim.lsp.util.apply_workspace_edit(ask('rename', { newName = '번호' }), 'utf-16')
  vim.cmd('wall')
end

local ok, failure = pcall(session)
seen.failure = not ok and failure or nil
vim.fn.writefile({ vim.json.encode(seen) }, 'seen.json')
vim.cmd('qall!')
