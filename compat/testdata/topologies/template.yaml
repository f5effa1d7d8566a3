AWSTemplateFormatVersion: 2010-09-09
Transform: AWS::Serverless-2016-10-31
Parameters:
  Stage: {Type: String, Default: prod}
  Receives: {Type: Number, Default: 4}
  Delay: {Type: Number}
  Token: {Type: String, NoEcho: true, Default: SECRET-token}
Mappings:
  ByStage:
    prod: {Visibility: 120}
    test: {Visibility: 10}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
  IsTest: !Not [!Condition IsProd]
Globals:
  Function:
    Timeout: 20
    Environment:
      Variables: {PASSWORD: SECRET-password}
Resources:
  Uploads:
    Type: AWS::S3::Bucket
  Orders:
    Type: AWS::SNS::Topic
    Properties:
      Subscription:
        - {Protocol: https, Endpoint: "https://SECRET-user:SECRET-password@example.com/hook"}
  Billing:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub "${AWS::StackName}-billing"
      VisibilityTimeout: !FindInMap [ByStage, !Ref Stage, Visibility]
      DelaySeconds: !Ref Delay
      RedrivePolicy: !If
        - IsProd
        - {deadLetterTargetArn: !GetAtt Failed.Arn, maxReceiveCount: !Ref Receives}
        - !Ref AWS::NoValue
  Failed:
    Type: AWS::SQS::Queue
  Sandbox:
    Type: AWS::SQS::Queue
    Condition: IsTest
  Shipping:
    Type: AWS::SQS::Queue
    Properties: {FifoQueue: true}
  BillingSubscription:
    Type: AWS::SNS::Subscription
    Properties:
      TopicArn: !Ref Orders
      Protocol: sqs
      Endpoint: !Sub "arn:${AWS::Partition}:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-billing"
      FilterPolicyScope: MessageBody
      FilterPolicy: {order: {total: [{numeric: [">", 100]}]}, token: [!Ref Token]}
  Bus:
    Type: AWS::Events::EventBus
    Properties: {Name: shop}
  Shipped:
    Type: AWS::Events::Rule
    Properties:
      EventBusName: shop
      EventPattern:
        source: [{prefix: shop.}]
        detail: {bucket: [!Ref Uploads], state: [{anything-but: draft}]}
      Targets:
        - {Id: queue, Arn: !GetAtt [Shipping, Arn]}
        - {Id: logs, Arn: "arn:aws:logs:eu-west-1:111122223333:log-group:shipped"}
  Charge:
    Type: AWS::Serverless::Function
    Properties:
      ReservedConcurrentExecutions: 8
      Events:
        Paid:
          Type: SQS
          Properties:
            Queue: !GetAtt Billing.Arn
            BatchSize: 5
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 8}
  Notify:
    Type: AWS::Serverless::Function
    Properties:
      Timeout: 5
      EventInvokeConfig:
        MaximumRetryAttempts: 1
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt Failed.Arn}
      Events:
        Placed:
          Type: SNS
          Properties:
            Topic: !Ref Orders
            FilterPolicy: {region: [eu]}
        Refunded:
          Type: CloudWatchEvent
          Properties:
            Pattern: {detail-type: [Refunded]}
  Index:
    Type: AWS::Serverless::Function
    Properties:
      Events:
        Placed:
          Type: SNS
          Properties: {Topic: !Ref Orders, SqsSubscription: true}
