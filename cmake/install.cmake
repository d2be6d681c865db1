# What `cmake --install` puts in place. scripts/package makes the Debian package from the same.

include(GNUInstallDirs)

install(TARGETS flagrun)
install(FILES packaging/flagrun.service DESTINATION lib/systemd/system)
install(FILES web/fonts/OFL.txt DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME font-license.txt)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(DIRECTORY deploy/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/deploy OPTIONAL)

# Installs the program's own --help, rewritten in FORMAT. This is done at install time and in
# place, so that `sudo cmake --install` leaves nothing more of root's in the build folder.
function(install_help format destination)
    install(CODE "
        cmake_path(APPEND CMAKE_INSTALL_PREFIX [[${destination}]] OUTPUT_VARIABLE path)
        set(staged \"\$ENV{DESTDIR}\${path}\")
        message(STATUS \"Installing: \${staged}\")
        execute_process(
            COMMAND [[${NODE_PROGRAM}]] [[${PROJECT_SOURCE_DIR}/packaging/help/main.mjs]]
                    [[$<TARGET_FILE:flagrun>]] ${format} \"\${staged}\"
            COMMAND_ERROR_IS_FATAL ANY)
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${path}\")")
endfunction()

install_help(man ${CMAKE_INSTALL_MANDIR}/man1/flagrun.1)
install_help(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions/flagrun)
install_help(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/flagrun.fish)
