# Script mode: writes OUTPUT, a C file that holds every file below FOLDER as the array SYMBOL.

file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
list(SORT paths)

set(blobs "")
set(rows "")
foreach(path IN LISTS paths)
    string(MAKE_C_IDENTIFIER "${SYMBOL}_${path}" label)
    file(SIZE ${FOLDER}/${path} size)
    string(APPEND blobs
        "__asm__(\".pushsection .rodata; ${label}: .incbin \\\"${FOLDER}/${path}\\\"; "
        ".byte 0; .popsection\");\n"
        "extern const char ${label}[] __attribute__((visibility(\"hidden\")));\n")
    string(APPEND rows "    {\"${path}\", ${label}, ${size}},\n")
endforeach()

file(WRITE ${OUTPUT}
    "#include \"base/embedded.h\"\n${blobs}const struct embedded_file ${SYMBOL}[] = {\n${rows}    {0},\n};\n")
