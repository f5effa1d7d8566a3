# Both hooks read the whole repository, since a change to one file can break what another declares.
- id: brokerlab-audit
  name: brokerlab audit
  description: Audit the queues, topics and consumers that the repository declares.
  language: golang
  entry: brokerlab audit
  args: [.]
  pass_filenames: false
  files: \.(ya?ml|json|template|properties|tf|tofu|tfvars)$
- id: brokerlab-test
  name: brokerlab test
  description: Run the repository's scenarios against their expectations.
  language: golang
  entry: brokerlab test
  args: [.]
  pass_filenames: false
  files: \.(ya?ml|json)$
