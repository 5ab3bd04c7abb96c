# The creator as a module for web/site, which has no main.
add_executable(likeness_web exports.cpp graphics.cpp host.cpp window_system.cpp ../desktop/process_posix.cpp)
likeness_configure(likeness_web)
target_link_libraries(likeness_web PRIVATE likeness_app embind)
set_target_properties(likeness_web PROPERTIES OUTPUT_NAME program)
likeness_link_web_module(likeness_web)
target_link_options(likeness_web PRIVATE -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sEXPORTED_RUNTIME_METHODS=FS,ccall -sINCOMING_MODULE_JS_API=canvas,wasmBinary,onAbort -sDYNAMIC_EXECUTION=0)
