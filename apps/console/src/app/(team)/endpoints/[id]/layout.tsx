export { AnyId as default, generateStaticParams } from "@/shell/any-id.ts";
