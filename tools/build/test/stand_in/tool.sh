#!/bin/sh
# Stands in for each of an engine's tools, according to the name that it is run by, so that a test
# can make hundreds of builds. An object is its source and headers, and a program holds its objects.
sdk=${0%/*}

# Tells the test that it has got here, and waits to be let go.
pause() {
  [ -p "$sdk/gate" ] || return 0
  : >"$sdk/paused"
  read -r _ <"$sdk/gate"
}

compile() {
  read_files=$source
  while IFS= read -r line; do
    case $line in
      '#include "'*)
        name=${line#*\"}
        read_files="$read_files ${source%/*}/${name%\"}"
        ;;
      PAUSE) pause ;;
      ERROR) printf '\033[1m%s:1:2: \033[31merror: \033[0mbad \377 byte\n' "$source" && exit 1 ;;
    esac
  done <"$source"
  echo "$output: $read_files" >"$output.d"
  # shellcheck disable=SC2086 # The tests' paths hold no spaces.
  exec cat $read_files >"$output"
}

link() {
  # shellcheck disable=SC2086
  text=$(cat $objects | tr -cd 'a-z0-9')
  printf '#!/bin/sh\necho %s\n' "'{\"diagnostics\": [], \"schema\": \"$text\"}'" >"$output"
  exec chmod +x "$output"
}

case ${0##*/} in
  cmake) exec cp -R "$sdk/reply" "$2/.cmake/api/v1/" ;;
  compiler)
    for word; do
      case $before in
        -c | c++-header) source=$word ;;
        -o) output=$word ;;
        *) case $word in *.o) objects="$objects $word" ;; esac ;;
      esac
      before=$word
    done
    if [ -n "$source" ]; then compile; else link; fi
    ;;
  python)
    case $3 in
      project.json) : >"$4" ;;
      statics) : >"$6.statics" ;;
    esac
    ;;
  objcopy)
    shift $(($# - 2))
    exec cp "$1" "$2"
    ;;
  objdump) exec cat "$sdk/headers" ;;
esac
