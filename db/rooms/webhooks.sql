-- Where news goes, and the outbox that carries it.

\if :fresh
\ir ../tables/webhooks.sql
\ir ../tables/notice_targets.sql
\ir ../tables/webhook_outbox.sql
\endif

\ir ../views/webhooks.sql
\ir ../views/webhook_deliveries.sql
\ir ../functions/webhooks/set_webhook.sql
\ir ../functions/webhooks/remove_webhook.sql
\ir ../functions/webhooks/rotate_webhook.sql
\ir ../functions/webhooks/retry_at.sql
\ir ../functions/webhooks/parse_retry_after.sql
\ir ../functions/webhooks/signed_delivery.sql
\ir ../functions/webhooks/forget_deliveries.sql
\ir ../functions/webhooks/claim_webhooks.sql
\ir ../functions/webhooks/finish_webhook.sql
\ir ../functions/webhooks/webhook_backlog.sql

grant select on gateledger.webhooks, gateledger.webhook_deliveries to gateledger_admin;
grant execute on function gateledger.set_webhook, gateledger.rotate_webhook, gateledger.remove_webhook
  to gateledger_admin;
grant execute on function gateledger_app.claim_webhooks, gateledger_app.finish_webhook to gateledger_human;
