# Writes a digest of the files that match PATTERNS to OUTPUT, as a C++ string.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE files ${PATTERNS})
foreach(file IN LISTS files)
  file(SHA1 ${file} own)
  string(SHA1 digest ${digest}${own})
endforeach()
string(SUBSTRING ${digest} 0 10 digest)
file(WRITE ${OUTPUT} "\"${digest}\"\n")
