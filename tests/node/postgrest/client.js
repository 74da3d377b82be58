// Pages, filters and calls through the real postgrest-js: node client.js URL KEY. It prints what it got, as JSON.
import { PostgrestClient } from "@supabase/postgrest-js";

const [url, apikey] = process.argv.slice(2);
const client = new PostgrestClient(url, { headers: { apikey }, schema: "public" });
const decisions = () => client.from("decisions");

const calls = {
  page: decisions().select("title", { count: "exact" }).order("id", { ascending: false }).range(1, 2),
  head: decisions().select("*", { count: "exact", head: true }).eq("decision", "hold"),
  filters: decisions()
    .select("n:payload->n, payload->tags->>0")
    .or("decision.eq.hold,and(payload->n.gte.4,title.ilike.*FOUR*)")
    .not("title", "in", "(one)")
    .order("id"),
  list: decisions().select("title").in("title", ["two, (2)", "five"]).order("title"),
  contains: decisions().select("title").contains("payload", { tags: ["t3"] }).is("corrects_id", null).single(),
  noRow: decisions().select().eq("id", 0).single(),
  maybe: decisions().select().eq("id", 0).maybeSingle(),
  unsupported: decisions().select().textSearch("title", "one"),
  get: client.rpc("normalize_surface", { surface: "Shop-Staging" }, { get: true }),
  post: client.rpc("normalize_surface", { surface: "Shop-Staging" }),
  forbidden: client.from("requests").select(),
};

const results = {};
for (const [name, call] of Object.entries(calls)) {
  const { status, data, count, error } = await call;
  results[name] = [status, error ? error.code : data, count];
}
console.log(JSON.stringify(results));
