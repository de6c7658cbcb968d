import { supabase } from "../../../lib/supabase";

export async function GET() {
  const { data, count } = await supabase.from("books").select("id, title, shelf", { count: "exact" });
  return Response.json({ books: data, bookCount: count });
}

export async function POST(request: Request) {
  const { title } = await request.json();
  await supabase.from("books").insert({ title, shelf: "unread" });
  return new Response(null, { status: 201 });
}
