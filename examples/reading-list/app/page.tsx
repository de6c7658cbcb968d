"use client";
import { useEffect, useState } from "react";

export default function Shelf() {
  const [count, setCount] = useState(0);
  useEffect(() => {
    void fetch("/api/books")
      .then((response) => response.json())
      .then((shelf) => setCount(shelf.book_count));
  }, []);
  return <h1>{count} books</h1>;
}
