# Publishes the course. docs/manual/host.md has the settings that a fork needs first.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency: pages

jobs:
  # The build runs other people's packages, so it may only read.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read # for the site's address
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      # The packed models and NumPy's wheel. With these, a build asks the model hub for nothing.
      - uses: actions/cache@v5
        with:
          path: |
            .cache/*.safetensors
            .cache/*.whl
          key: downloads-${{ hashFiles('lessons_py/models/**/*.py', 'addnorm/build/numpy_wheel.py') }}
          restore-keys: downloads-
      - id: pages
        uses: actions/configure-pages@v6
      - run: npm run build
      - run: .venv/bin/addnorm copy public --url "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
