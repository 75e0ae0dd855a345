# A single npm package. Save as .premerge.yml at the root.
check:
  setup:
    - { name: install, run: npm ci, minutes: 1 }

  validations:
    # A writer goes first, so that the others see what it commits.
    - name: Format
      match: '\.(ts|js|json|md)$ &! ^(vendor/|package-lock\.json)'
      needs: [install]
      run: npx prettier --write {files}
      autocommit: "{ticket} Format"

    - name: Lint
      paths: ["**/*.{ts,js}", "!vendor/**"]
      needs: [install]
      run: npx eslint {files}
      readOnly: true

    - name: Unit tests
      paths: ["src/**", "test/**", "package*.json"]
      needs: [install]
      run: npm test
      readOnly: true
      minutes: 2
      timeout: 10m

  after:
    - { paths: [package.json], hint: "package.json changed: does the changelog need an entry?" }
