find_package(benchmark REQUIRED)
# Two of the rivals are optional, and have no CMake package.
find_package(PkgConfig)
if(PkgConfig_FOUND)
    pkg_check_modules(ogre IMPORTED_TARGET OGRE)
    pkg_check_modules(osg IMPORTED_TARGET openscenegraph-osgAnimation openscenegraph-osg)
endif()

add_executable(likeness_bench main.cpp add_on_timings.cpp blend_timings.cpp contenders.cpp end_to_end.cpp
    finish_timings.cpp layer_timings.cpp limit_contender.cpp memory.cpp motion_timings.cpp
    plain_contenders.cpp reference.cpp skinners.cpp target_lists.cpp timing.cpp
    vector_contender.cpp whole_product.cpp workloads.cpp)
likeness_configure(likeness_bench)
target_link_libraries(likeness_bench PRIVATE likeness_app benchmark::benchmark)
likeness_use(likeness_bench PRIVATE eigen highway json)
add_dependencies(likeness_bench likeness_character)
foreach(peer ogre osg)
    if(${peer}_FOUND)
        string(TOUPPER ${peer} name)
        target_sources(likeness_bench PRIVATE ${peer}_contender.cpp)
        target_link_libraries(likeness_bench PRIVATE PkgConfig::${peer})
        target_compile_definitions(likeness_bench PRIVATE LIKENESS_BENCH_${name})
    endif()
endforeach()

# The contenders get every advantage. Likeness itself is the portable build that users get.
set_source_files_properties(limit_contender.cpp plain_contenders.cpp vector_contender.cpp
    ogre_contender.cpp osg_contender.cpp skinners.cpp
    PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-fno-math-errno;-ffp-contract=fast")

add_executable(likeness_picture_error picture_error.cpp)
likeness_configure(likeness_picture_error)
target_link_libraries(likeness_picture_error PRIVATE likeness_app)
