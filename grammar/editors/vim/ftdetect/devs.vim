autocmd BufRead,BufNewFile *.devs setfiletype devs
