" Writes the file's type and the highlight group of each character of each line, as JSON, to $GROUPS_FILE.
function s:Group(line, index)
  let l:name = synIDattr(synID(a:line, byteidx(getline(a:line), a:index) + 1, 1), 'name')
  while l:name =~# '^devs'
    let l:name = matchstr(execute('highlight ' . l:name), 'links to \zs\w\+')
  endwhile
  return l:name
endfunction

let s:lines = map(range(1, line('$')), {_, line -> map(range(strchars(getline(line))), {index -> s:Group(line, index)})})
call writefile([json_encode({'filetype': &filetype, 'lines': s:lines})], $GROUPS_FILE)
quitall!
