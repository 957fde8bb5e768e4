// Prints a line for each public type and member of the assembly, with all that a caller's code can depend on.

#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Presence.Tests
{
    internal static class PublicMembers
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        internal static void Print()
        {
            foreach (string line in typeof(World).Assembly.GetExportedTypes().SelectMany(LinesOf))
            {
                Console.WriteLine(line);
            }
        }

        private static IEnumerable<string> LinesOf(Type type)
        {
            string name = NameOf(type);
            bool isDelegate = type.IsSubclassOf(typeof(Delegate));
            yield return $"{name}: {KindOf(type)}";
            foreach (Type face in type.IsEnum || isDelegate ? Type.EmptyTypes : type.GetInterfaces())
            {
                yield return $"{name}: {NameOf(face)}";
            }
            foreach (FieldInfo field in type.GetFields(Declared).Where(field => !field.IsSpecialName))
            {
                yield return $"{name}.{field.Name}: {NameOf(field.FieldType)}"
                    + (field.IsLiteral ? $" = {field.GetRawConstantValue()}" : field.IsInitOnly ? " readonly" : "");
            }
            // Properties, events and operators are methods too.
            foreach (MethodBase method in type.GetMembers(Declared).OfType<MethodBase>())
            {
                if (!isDelegate || method.Name == "Invoke")
                {
                    yield return $"{name}.{method.Name}({string.Join(", ", method.GetParameters().Select(Describe))})"
                        + (method is MethodInfo info ? $": {NameOf(info.ReturnType)}" : "")
                        + (method.IsStatic ? " static" : "");
                }
            }
        }

        private static string KindOf(Type type) =>
            type.IsEnum ? $"enum {NameOf(type.GetEnumUnderlyingType())}"
            : type.IsByRefLike ? "ref struct"
            : type.IsValueType ? "struct"
            : type.IsInterface ? $"interface of {type.GetMethods().Count(method => method.IsAbstract)} methods"
            : $"class {NameOf(type.BaseType)}";

        private static string Describe(ParameterInfo parameter) =>
            (parameter.IsOut ? "out " : parameter.IsIn ? "in " : "")
            + $"{NameOf(parameter.ParameterType)} {parameter.Name}"
            + (parameter.IsOptional ? $" = {parameter.RawDefaultValue ?? "default"}" : "");

        private static string NameOf(Type type) => type.IsGenericType
            ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(NameOf))}>"
            : type.Name;
    }
}
