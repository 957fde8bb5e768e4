// What holds for the assembly as a whole.

#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Presence.Tests.Check;

namespace Presence.Tests
{
    internal static class SurfaceTests
    {
        private const BindingFlags Statics = BindingFlags.Static | BindingFlags.NonPublic;

        public static void Nothing_raw_is_public() =>
            Same("", typeof(World).Assembly.GetExportedTypes().Where(type => type.Namespace != "Presence"));

        public static void A_public_struct_whose_arrays_the_library_fills_is_nothing_but_the_raw_one()
        {
            foreach (Type type in new[]
            {
                typeof(Pair), typeof(Hit), typeof(Segment), typeof(DeviceChange), typeof(DeviceUpdate), typeof(Signal),
                typeof(ReactionAction), typeof(Candidate), typeof(NpcMemory), typeof(SafeZone), typeof(Focus),
                typeof(Region),
            })
            {
                Type raw = Layouts.FieldsOf(type).Single().FieldType;
                True(Layouts.RawStructs.Contains(raw));
                Equal(Marshal.SizeOf(raw), Marshal.SizeOf(type));
            }
        }

        public static void Every_callback_is_a_static_method_that_is_marked_for_IL2CPP()
        {
            FieldInfo[] callbacks = typeof(World).Assembly.GetTypes()
                .SelectMany(type => type.GetFields(Statics | BindingFlags.Instance))
                .Where(field => field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
                .ToArray();
            Equal(5, callbacks.Length);
            foreach (FieldInfo field in callbacks)
            {
                MethodInfo method = ((Delegate)field.GetValue(null)).Method;
                // The compiler may add attributes of its own.
                CustomAttributeData mark =
                    method.CustomAttributes.Single(it => it.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                True(method.IsStatic);
                Equal<object>(field.FieldType, mark.ConstructorArguments[0].Value);
            }
        }

        public static void The_library_gives_its_version()
        {
            Equal(1, Library.AbiVersion.Major);
            True(Library.AbiVersion.Minor >= 6);
            Equal(Library.NeededAbiVersion, Library.AbiVersion);
        }

        public static void Every_column_of_the_header_has_a_field_that_reaches_it()
        {
            using var world = new World();
            using var probe = new Probe();
            var reached = new HashSet<string>();
            foreach (MethodInfo send in typeof(Senders).GetMethods(Statics))
            {
                Type rows = send.GetParameters()[0].ParameterType;
                foreach (FieldInfo field in rows.GetFields().Where(field => field.FieldType == typeof(Column)))
                {
                    string name = Regex.Replace(field.Name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
                    Action<World, Probe> call = WithBadColumn(send, field);
                    string message = Throws<PresenceException>(() => call(world, probe)).Message;
                    Equal($"{name}.type is 99, which is no column type", message);
                    reached.Add($"{send.Name}.{name}");
                }
            }
            Same("", Layouts.RawStructs.SelectMany(type => type.GetFields())
                .Where(field => field.FieldType.Name == "PresenceColumn")
                .Select(field => $"{field.DeclaringType.Name}.{field.Name}")
                .Except(reached));
        }

        // Reflection cannot set a field of a ref struct, so this writes `send(new Rows { Field = bad }, world, probe)`.
        private static Action<World, Probe> WithBadColumn(MethodInfo send, FieldInfo field)
        {
            Type[] parameters = { typeof(World), typeof(Probe) };
            var method = new DynamicMethod(field.Name, null, parameters, typeof(Senders), true);
            ILGenerator code = method.GetILGenerator();
            LocalBuilder rows = code.DeclareLocal(field.DeclaringType);
            code.Emit(OpCodes.Ldloca, rows);
            code.Emit(OpCodes.Call, typeof(SurfaceTests).GetMethod(nameof(BadColumn), Statics));
            code.Emit(OpCodes.Stfld, field);
            code.Emit(OpCodes.Ldloc, rows);
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Ldarg_1);
            code.Emit(OpCodes.Call, send);
            code.Emit(OpCodes.Ret);
            return (Action<World, Probe>)method.CreateDelegate(typeof(Action<World, Probe>));
        }

        // The library names a column of an unknown type, and does not read it.
        private static unsafe Column BadColumn() => Column.FromPointer((void*)8, (ColumnType)99, 1);

        /// <summary>Each is named after the raw struct that it sends.</summary>
        private static class Senders
        {
            internal static void PresenceHumans(HumanRows rows, World world, Probe _) => world.SetHumans(rows);

            internal static void PresenceSensors(SensorRows rows, World world, Probe _) => world.SetSensors(rows);

            internal static void PresenceQueries(QueryRows rows, World world, Probe _) =>
                world.FindHumansBatch(rows, new long[2], default);

            internal static void PresenceDevices(DeviceRows rows, World world, Probe _) => world.Devices.Set(rows);

            internal static void PresenceReactions(ReactionRows rows, World world, Probe _) =>
                world.Reactions.Set(rows);

            internal static void PresenceNpcs(NpcRows rows, World world, Probe _) => world.Senses.Set(rows);

            internal static void PresenceSafeZones(SafeZoneRows rows, World world, Probe _) =>
                world.Senses.SetZones(rows);

            internal static void PresenceEntities(EntityRows rows, World world, Probe _) =>
                world.Interest.SetEntities(rows);

            internal static void PresenceClients(ClientRows rows, World world, Probe _) =>
                world.Interest.SetClients(rows);

            internal static void PresenceProbeReplicas(ReplicaRows rows, World _, Probe probe) => probe.Spawn(rows);

            internal static void PresenceProbeFoci(ProbeFocusRows rows, World _, Probe probe) => probe.SetFoci(rows);
        }
    }
}
