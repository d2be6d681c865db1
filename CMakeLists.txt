cmake_minimum_required(VERSION 3.22)
project(flagrun VERSION 0.1.0 LANGUAGES C)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)
include(cmake/web.cmake)

# One target per folder of src/, lowest first. Each links only what it may use.
add_layer(base PkgConfig::SODIUM Threads::Threads)
add_layer(game)
add_layer(content base game PkgConfig::JANSSON ${CSV_LIBRARY})
add_layer(sync base game PkgConfig::JANSSON PkgConfig::ZSTD)
add_layer(bots sync)
add_layer(store content PkgConfig::PQ PkgConfig::ZSTD m)
add_layer(host store sync bots)
add_layer(api host PkgConfig::MICROHTTPD PkgConfig::CURL)
add_layer(ws host PkgConfig::WEBSOCKETS PkgConfig::UV)
add_layer(cli api ws)

embed_folder(content builtin_content ${PROJECT_SOURCE_DIR}/content)
embed_folder(store migration_files ${PROJECT_SOURCE_DIR}/migrations)
embed_folder(api openapi_files ${PROJECT_SOURCE_DIR}/openapi)
embed_folder(api web_files ${PROJECT_BINARY_DIR}/web GENERATED_BY ${WEB_STAMP})

add_executable(flagrun src/cli/main.c)
target_link_libraries(flagrun PRIVATE cli)
include(cmake/install.cmake)

option(FLAGRUN_TESTS "Build the tests" ON)
if(FLAGRUN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

add_subdirectory(bench)
