# The C API as the npm package's module. It exports each function of the header.
set(header ${PROJECT_SOURCE_DIR}/sdk/include/likeness/likeness.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "likeness_[a-z_]+\\(" exports "${declarations}")
list(TRANSFORM exports REPLACE "(.+)\\(" "_\\1")
list(JOIN exports "," exports)

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(likeness_wasm ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(likeness_wasm PRIVATE likeness::c)
set_target_properties(likeness_wasm PROPERTIES OUTPUT_NAME likeness)
likeness_link_web_module(likeness_wasm)
target_link_options(likeness_wasm PRIVATE -sENVIRONMENT=web,worker,node -sFILESYSTEM=0 -sALLOW_TABLE_GROWTH
    -sEXPORTED_FUNCTIONS=_calloc,_free,${exports} -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,removeFunction
    -sINCOMING_MODULE_JS_API=locateFile,wasmBinary)
