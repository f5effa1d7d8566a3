# Audits the broker configuration in this repository, runs the scenario tests, and
# publishes the guide from the default branch. To publish, set the source of Pages
# to GitHub Actions in the repository's settings.
name: brokerlab

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      # Replace latest with a version, so that results change only when you upgrade.
      - run: go install github.com/brokerlab-dev/brokerlab/cmd/brokerlab@latest
      # Remove --allow-empty once this repository has broker configuration to audit.
      - run: brokerlab audit . --allow-empty --format github
      - run: brokerlab test tests content/scenarios
      # This installs Mermaid, if you use it for diagrams.
      - if: hashFiles('package-lock.json') != ''
        run: npm ci
      - run: brokerlab build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
