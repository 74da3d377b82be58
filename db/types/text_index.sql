create type gateledger_private.folded_entry as (id bigint, gate text, folded text collate "C");

comment on type gateledger_private.folded_entry is 'An entry as a search sees it: printed as JSON, and folded.';

create type gateledger_private.word_postings as (word text collate "C", gate text, postings bigint[]);

comment on type gateledger_private.word_postings is 'A word, and a posting for each of some entries that hold it.';
