# shellcheck shell=bash
# Follows a Dockerfile with no container engine, each stage in a fresh root. It knows the
# instructions that ours uses, and fails on any other. It leaves $root as the image, and the
# image's settings in the image_ variables.
# shellcheck disable=SC2154,SC2034

# dockerfile_copy CONTEXT [--from=STAGE] SOURCE... TARGET
dockerfile_copy() {
    local from=$1
    shift
    if [[ $1 == --from=* ]]; then
        from=$work/stage-${1#--from=}
        shift
    fi
    local target=${*: -1}
    [[ $target == /* ]] || target=$image_folder/$target
    mkdir -p "$root${target%/*}"
    (cd "$from" && set -- "${@:1:$#-1}" && cp -a "${@/#/./}" "$root$target")
}

# follow_dockerfile CONTEXT
follow_dockerfile() {
    local instruction rest words
    while read -r -u 3 instruction rest; do
        say "-- $instruction $rest"
        read -r -a words <<<"$rest"
        case $instruction in
        FROM)
            [ "${words[0]}" = debian:12-slim ] || fail "there is no stand-in for ${words[0]}"
            new_root "stage-${words[2]:-last}"
            image_user=root:root image_folder=/ image_variables=()
            ;;
        WORKDIR) image_folder=$rest && mkdir -p "$root$rest" ;;
        COPY) dockerfile_copy "$1" "${words[@]}" ;;
        RUN) inside "$image_user" "$image_folder" "${image_variables[@]}" sh -c "$rest" ;;
        ENV) image_variables+=("${words[@]}") ;;
        USER) image_user=$rest ;;
        HEALTHCHECK) image_health_check=${rest#*CMD } ;;
        ENTRYPOINT) mapfile -t image_entry_point < <(jq -r '.[]' <<<"$rest") ;;
        CMD) mapfile -t image_command < <(jq -r '.[]' <<<"$rest") ;;
        VOLUME | EXPOSE) ;;
        *) fail "the Dockerfile's $instruction is not understood" ;;
        esac
    done 3< <(sed -E '/^\s*(#|$)/d' "$1/Dockerfile" | sed -z 's/\\\n//g')
}
