#!/usr/bin/env node
import { useCompileCache } from "./compile-cache";

useCompileCache(__dirname);
void import("./program");
