-- Telling reviewers that a thread is waiting, through the webhooks' outbox.

\ir ../views/notice_targets.sql
\ir ../functions/notices/add_notice_target.sql
\ir ../functions/notices/remove_notice_target.sql
\ir ../functions/notices/notice_urls.sql
\ir ../functions/notices/inert.sql
\ir ../functions/notices/notice_message.sql
\ir ../functions/notices/claim_notices.sql
\ir ../functions/notices/finish_notice.sql
\ir ../triggers/enqueue_notices.sql

grant select on gateledger.notice_targets to gateledger_admin;
grant execute on function gateledger.add_notice_target, gateledger.remove_notice_target, gateledger_app.notice_urls
  to gateledger_admin;
grant execute on function gateledger_app.claim_notices, gateledger_app.finish_notice to gateledger_human;
