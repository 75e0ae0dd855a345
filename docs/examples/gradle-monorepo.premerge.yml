# A large Gradle monorepo with a public repository and a private one. Save as .premerge.yml at the root.
base: main

check:
  # A branch cannot change the rules that check it.
  rulesFrom: base
  upToDate: require

  # Changes are forwarded to the public repository, so they must merge there too.
  forwardTarget:
    url: https://git.example.com/acme/platform.git
    base: main

  # Each workspace is a Gradle build of its own. Everything else is the root.
  workspaces: ["workspaces/*"]
  generated: ["gradle/wrapper/**", "settings.gradle"]
  moduleMarkers: [build.gradle]

  profiles:
    # The private repository only takes changes to workspaces. Any other path is listed as unchecked.
    - name: private
      remote: 'platform-private(\.git)?$'
      base: main-private
      scopes: [workspace]
      skip: [Workspace template]
    - name: public
      remote: 'platform(\.git)?$'

  setup:
    # Linked worktrees share one build cache. .gitignore lists .build-cache.
    - name: cache link
      run: |
        cache="$(git rev-parse --path-format=absolute --git-common-dir)/build-cache"
        mkdir -p "$cache" && ln -sfn "$cache" .build-cache
    - { name: build tools, run: ./gradlew --quiet installBuildTools, minutes: 3 }

  validations:
    - name: Source format
      match: '\.(java|gradle)$ &! /third-party/'
      needs: [build tools]
      run: tools/format {files}
      autocommit: "{ticket} Format source"
      minutes: 1

    # The code that it generates is committed, and then fires the validations below.
    - name: Service code
      scope: root
      paths: ["modules/**/service.xml"]
      needs: [build tools]
      run: ./gradlew buildService
      writes: ["modules/**/generated/**"]
      autocommit: "{ticket} Regenerate services"
      minutes: 2

    # With many modules, one full build is quicker than a build of each.
    - name: Module tests
      scope: root
      match: '^modules/.*\.(java|gradle)$'
      needs: [cache link, build tools]
      run: |
        set -- {modules}
        if [ $# -gt 8 ]; then echo '{ "handOver": "Full build" }' > "$PREMERGE_RESULT"; exit; fi
        status=0
        for module; do ./gradlew --project-dir "$module" test || status=1; done
        exit $status
      minutes: 6

    - name: Full build
      scope: root
      match: '^(gradle/|build\.gradle$|settings\.gradle$)'
      needs: [cache link, build tools]
      run: ./gradlew build
      minutes: 25
      timeout: 1h

    - name: Workspace tests
      scope: workspace
      needs: [cache link]
      run: |
        if [ -d src/test ]; then ../../gradlew test
        else echo '{ "result": "NO COVERAGE", "note": "This workspace has no tests." }' > "$PREMERGE_RESULT"; fi
      minutes: 4

    # The one validation that looks at generated files: they must match their template.
    - name: Workspace template
      scope: workspace
      includeGenerated: true
      paths: ["gradle/wrapper/**", "settings.gradle"]
      run: ../../gradlew verifyTemplate
      readOnly: true

  after:
    - { match: '\.sql$', hint: "A schema changed: run the upgrade tests before you merge." }
