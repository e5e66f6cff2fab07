- id: metrix
  name: metrix
  description: Stop a commit or a push that makes Java code clearly worse.
  entry: metrix check --staged
  language: python
  types: [java]
  always_run: true  # pre-commit sees only the files that are in the working tree
  pass_filenames: false
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
