check:
  validations:
    - name: Format
      run: npx prettier --write --ignore-unknown --log-level warn {files}
      autocommit: Format with Prettier

    - name: Lint
      paths: ["**/*.{ts,tsx,mjs}"]
      run: npx eslint --no-warn-ignored {files}
      readOnly: true
      minutes: 1

    - name: Types
      paths: ["src/**", "tsconfig.json", "package*.json"]
      run: npm run --silent typecheck
      readOnly: true
      minutes: 0.5

    - name: Unused code
      paths: ["src/**", "scripts/**", "test/**", "package*.json", "knip.*"]
      run: npx knip
      readOnly: true
      minutes: 0.5

    # Both test commands build into dist, so each runs alone.
    - name: Unit tests
      paths: ["src/**", "test/**", "scripts/**", "docs/examples/**", "*.json", "*.mjs", "!test/editor/**"]
      run: npm run --silent build && npm run --silent test:unit
      minutes: 4
      timeout: 20m

    - name: Editor tests
      paths: ["src/{editor,webview}/**", "src/extension.ts", "test/{editor,support}/**", "media/**", "package.json"]
      run: npm run --silent test:editor
      minutes: 6
      timeout: 30m

  after:
    - paths: ["src/{editor,webview}/**"]
      hint: The editor changed. Look at out/screenshots, light and dark.
