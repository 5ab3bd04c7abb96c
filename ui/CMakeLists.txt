# The panel is sources, compiled by whichever target links it, against that target's own Dear ImGui.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(likeness_ui INTERFACE)
add_library(likeness::ui ALIAS likeness_ui)
set_target_properties(likeness_ui PROPERTIES EXPORT_NAME ui)
foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    target_sources(likeness_ui INTERFACE $<BUILD_INTERFACE:${source}>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/likeness/ui/${name}>)
endforeach()
target_include_directories(likeness_ui INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(likeness_ui INTERFACE likeness::preset)

# The panel built once against the creator's ImGui, for this project's programs and tests.
if(LIKENESS_APP OR LIKENESS_TESTS)
    add_library(likeness_system_ui STATIC)
    likeness_configure(likeness_system_ui)
    target_include_directories(likeness_system_ui PUBLIC include)
    target_link_libraries(likeness_system_ui PRIVATE likeness::ui PUBLIC likeness::preset)
    likeness_use(likeness_system_ui PUBLIC imgui)
endif()
