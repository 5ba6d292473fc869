# The hooks read the index themselves: a runner passes no deleted file, and shows untracked ones.
- id: moorline
  name: moorline
  description: Checks purpose coverage, drift and the knowledge files of what is staged.
  entry: moorline check --staged
  language: python
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: moorline-impact
  name: moorline impact statement
  description: Holds the commit message's impact statement to what the change does.
  entry: moorline check --staged --message-file
  language: python
  stages: [commit-msg]
  always_run: true
  minimum_pre_commit_version: "3.2.0"

- id: moorline-impact-draft
  name: moorline impact draft
  description: Offers a draft impact statement in the commit message.
  entry: moorline impact --draft-into
  language: python
  stages: [prepare-commit-msg]
  minimum_pre_commit_version: "3.2.0"
