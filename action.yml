name: Premerge review
description: Shows where a pull request weakens its tests, in the job summary and as annotations.
branding:
  icon: check-circle
  color: blue
inputs:
  fail-on:
    description: Fail on a finding of this priority or higher (high, medium, low or never).
    default: high
  token:
    description: A token that can read the repository's contents.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: Build Premerge
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build
    # A bare copy of its own needs no checkout step, has the whole history and runs nothing of the pull request's.
    - name: Review
      shell: bash
      env:
        BASE: ${{ github.event.pull_request.base.ref || github.event.merge_group.base_sha }}
        HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
        BODY: ${{ github.event.pull_request.body }}
        FAIL_ON: ${{ inputs.fail-on }}
        TOKEN: ${{ inputs.token }}
      run: |
        if [ -z "$BASE" ] || [ -z "$HEAD" ]; then
          echo "::error::Premerge reviews pull requests. Run it on pull_request, pull_request_target or merge_group."
          exit 2
        fi
        cd "$(mktemp -d "$RUNNER_TEMP/premerge.XXXXXX")"
        printf '%s' "$BODY" > body.md
        git init --quiet --bare repository
        credentials=$(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')
        GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=http.extraHeader GIT_CONFIG_VALUE_0="Authorization: Basic $credentials" \
          git -C repository fetch --quiet --no-tags "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
          "+$BASE:refs/remotes/origin/$BASE" "$HEAD"
        node "$GITHUB_ACTION_PATH/dist/cli.js" -C repository review --base "origin/$BASE" --head "$HEAD" \
          --body-file ../body.md --offline --format github --fail-on "$FAIL_ON"
