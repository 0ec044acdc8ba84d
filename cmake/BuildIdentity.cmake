# Writes OUTPUT, a C file that defines `build_identity` as a digest of the files listed in LIST. Cache entries and
# compiled modules carry it, so no change to the program can go unnoticed.
file(STRINGS ${LIST} files ENCODING UTF-8)
set(digests "")
foreach(file IN LISTS files)
    file(SHA256 ${file} digest)
    string(APPEND digests ${digest})
endforeach()
string(SHA256 identity "${digests}")
string(SUBSTRING ${identity} 0 16 identity)
file(WRITE ${OUTPUT} "const char build_identity[] = \"${identity}\";\n")
