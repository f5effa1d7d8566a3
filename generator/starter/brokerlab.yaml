# Your team's settings. Every brokerlab command reads this file for the files in
# this folder and below, and so does the site that it builds.

# Values that replace a broker's default wherever a scenario leaves the setting out.
# defaults:
#   kafka: {ack_timeout: 60s, client: spring-kafka}
#   sqs: {ack_timeout: 2m}

# Audit findings that you have decided to live with, as ID or ID:GROUP.
# accept: [no-dead-letter-queue:metrics]

# Where this guide is published. Findings then link to their explanation there.
# site_url: https://guide.example.org/
