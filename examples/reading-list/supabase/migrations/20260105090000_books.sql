create table public.books (
  id bigint generated always as identity primary key,
  title text not null,
  shelf text not null default 'wanted' check (shelf in ('wanted', 'reading', 'finished'))
);
