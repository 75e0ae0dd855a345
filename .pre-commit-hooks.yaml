- id: premerge
  name: Premerge
  description: Stops a commit that weakens tests.
  language: node
  entry: premerge review --staged --quiet
  args: [--fail-on, medium]
  pass_filenames: false
  # A commit that only deletes files would otherwise be skipped.
  always_run: true
